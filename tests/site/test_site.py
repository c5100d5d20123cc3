import struct

from tests.support.player import THREE_MINES


def preview(player, url, **query):
    tags = player.get(url, **query).all("meta", "content")
    found = {tag.attributes.get("property") or tag["name"]: tag["content"] for tag in tags}
    assert found["description"] == found["og:description"]
    return found["og:title"], found["description"]


def test_the_manifest_names_icons_of_the_sizes_that_it_says(ann):
    links = {link["rel"]: link["href"] for link in ann.get("/").all("link")}
    response = ann.client.get(links["manifest"])
    assert response.mimetype == "application/manifest+json"
    assert (response.json["start_url"], response.json["display"]) == ("/", "standalone")
    icons = [icon for icon in response.json["icons"] if icon["type"] == "image/png"]
    kinds = {(icon["sizes"], icon.get("purpose")) for icon in icons}
    assert kinds == {("192x192", None), ("512x512", None), ("512x512", "maskable")}
    for icon in [*icons, {"src": links["apple-touch-icon"], "sizes": "180x180"}]:
        width, height = struct.unpack(">II", ann.client.get(icon["src"]).data[16:24])
        assert f"{width}x{height}" == icon["sizes"]


def test_a_link_to_a_game_says_what_it_leads_to(ann, bob):
    title, description = preview(bob, ann.win(12.5, variant="knight"))
    assert title == "Beginner · Knight · Minesweeper"
    assert "cleared in 12.500 s" in description
    assert "shared this 5 × 3 board" in preview(bob, "/new", board=THREE_MINES)[1]
    assert "30 × 16 board with 99 mines" in preview(bob, "/new", level="expert")[1]
    assert preview(ann, ann.client.post("/daily").location)[0] == "Daily board · Minesweeper"
    assert preview(ann, "/")[0] == "Minesweeper"


def test_each_page_has_its_own_title_and_description(ann):
    urls = ["/", "/scores", "/daily", "/stats", "/help"]
    titles, descriptions = zip(*(preview(ann, url) for url in urls), strict=True)
    assert len(set(titles)) == len(set(descriptions)) == len(urls)
    assert "Expert · Classic" in preview(ann, "/scores", level="expert")[1]
