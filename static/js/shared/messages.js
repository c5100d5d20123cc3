// What scripts say. The page brings it in its own language, from web/rendering/js_messages.py.

export const messages = JSON.parse(document.getElementById("phrases").textContent);

/** Put each value where the phrase has its {name}. */
export const formatMessage = (phrase, values) =>
  phrase.replace(/\{(\w+)\}/g, (_, name) => values[name]);
