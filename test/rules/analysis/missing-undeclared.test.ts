import { estimandWith, testRule } from "../rule-tester.js";

testRule("missing-undeclared", {
  valid: {
    "a small design": {},
    "a large one that says": { n: 6000, estimand: estimandWith({ missing: 0 }) },
    "a large one whose number should fall": { n: 6000, estimand: estimandWith({ effect: -3 }) },
    "a large one that gives no verdict": { n: 6000, purpose: "estimate" },
  },
  invalid: {
    "a large one that does not": {
      design: { n: 6000 },
      severity: "note",
      line: "metric",
      says: ["losing even 1%"],
      fixes: 1,
    },
  },
});
