// Finds what the browsers in .browserslistrc lack. Biome does all other linting.

import baseline from "eslint-plugin-baseline-js";
import compat from "eslint-plugin-compat";

// The plugins know a method only by its object, whose type they often can't tell.
const NEWER_METHODS = ["checkVisibility", "toReversed", "toSorted", "toSpliced"];

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022 },
    settings: { lintAllEsApis: true },
    plugins: { baseline },
    rules: {
      // The plugin above misses AbortSignal.any and others. All of our browsers meet Baseline 2022.
      "baseline/use-baseline": [
        "error",
        {
          available: 2022,
          // All of our browsers have the first, and the second is called only where it exists.
          ignoreFeatures: ["abortsignal-timeout", "vibration"],
          includeWebApis: { preset: "auto" },
          includeJsBuiltins: { preset: "auto" },
        },
      ],
      "no-restricted-properties": ["error", ...NEWER_METHODS.map((property) => ({ property }))],
    },
  },
];
