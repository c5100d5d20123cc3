// Finds what the browsers in .browserslistrc lack. Biome does all other linting.

const allowed = (names) => Object.fromEntries(names.map((name) => [name, ["/.+/"]]));

const IN_ALL_OUR_BROWSERS = ["accent-color", "container-type", "outline"];
const HARMLESS_IF_IGNORED = [
  "animation-range-end",
  "forced-color-adjust",
  "overflow-anchor",
  "overflow-clip-margin",
  "scroll-timeline",
  "text-wrap",
];

export default {
  plugins: ["stylelint-no-unsupported-browser-features", "stylelint-plugin-use-baseline"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        ignorePartialSupport: true,
        ignore: [
          // The next rule allows these two only inside @supports.
          "css-has",
          "css-subgrid",
          // These are harmless if ignored.
          "css-overflow-anchor",
          "css-touch-action",
          "extended-system-fonts",
        ],
      },
    ],
    // Browserslist's data lacks light-dark() and others. All of our browsers meet Baseline 2022.
    "plugin/use-baseline": [
      true,
      {
        available: 2022,
        ignoreAtRules: ["container", "property"],
        ignoreProperties: {
          ...allowed([...IN_ALL_OUR_BROWSERS, ...HARMLESS_IF_IGNORED]),
          "font-family": ["ui-monospace"],
        },
        ignoreSelectors: ["marker", "popover-open"],
        ignoreUnits: ["cqi", "cqw"],
      },
    ],
  },
};
