// The page gives scripts their sentences, with a {name} wherever a value goes.

export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
