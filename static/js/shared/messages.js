// Holds the translated messages that web/rendering/js_messages.py puts in the page.

export const messages = JSON.parse(document.getElementById("phrases").textContent);

/** Replace each {name} in a message with its value. */
export const formatMessage = (text, values) =>
  text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
