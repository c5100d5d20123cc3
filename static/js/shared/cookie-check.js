// Warns if cookies are blocked. It sets a test cookie, since scripts can't see the player's.

function keepsCookies() {
  try {
    // biome-ignore-start lint/suspicious/noDocumentCookie: plain http has no Cookie Store API.
    document.cookie = "probe=1; SameSite=Lax";
    const isKept = document.cookie.split("; ").includes("probe=1");
    document.cookie = "probe=; SameSite=Lax; Max-Age=0";
    // biome-ignore-end lint/suspicious/noDocumentCookie: the probe is over.
    return isKept;
  } catch {
    return false;
  }
}

document.getElementById("needs-cookie").hidden = keepsCookies();
