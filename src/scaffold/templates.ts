import { type Draft, GUESSED } from "./draft.js";

export type TemplateName = "agent-ab" | "cheaper-no-worse" | "product-ab" | "clustered" | "pilot";

export const TEMPLATES: Record<TemplateName, Draft & { summary: string }> = {
  "agent-ab": {
    summary: "two versions of an agent or prompt, on the same tasks",
    needsSize: true,
    design: {
      question: "Does the new prompt raise the pass rate?",
      arms: { current: { prompt: "v1" }, candidate: { prompt: "v2" } },
      control: "current",
      unit: "task",
      n: 100,
      repeats: 1,
      assignment: "paired",
      estimand: [
        {
          metric: "passed",
          type: "binary",
          effect: "+10pp",
          missing: "fail",
          noise: { mean: 0.6, icc: 0.5, source: GUESSED },
        },
      ],
      delivery: [{ arm: "candidate", when: "new_prompt_loaded == 1" }],
    },
  },
  "cheaper-no-worse": {
    summary: "a swap that should cost less and pass as often",
    needsSize: true,
    design: {
      question: "Is the small model cheaper, and no worse?",
      arms: { large: { model: "large-1" }, small: { model: "small-1" } },
      control: "large",
      unit: "task",
      n: 100,
      repeats: 1,
      assignment: "paired",
      estimand: [
        {
          metric: "cost",
          effect: "-30%",
          ceiling: "80%",
          noise: { cv: 0.8, icc: 0.8, source: GUESSED },
        },
        {
          metric: "passed",
          type: "binary",
          role: "guardrail",
          margin: "-5pp",
          missing: "fail",
          noise: { mean: 0.8, icc: 0.5, source: GUESSED },
        },
      ],
      delivery: [{ arm: "small", when: 'model == "small-1"' }],
    },
  },
  "product-ab": {
    summary: "each user sees one of two versions of a product",
    needsSize: true,
    design: {
      question: "Does the shorter checkout raise conversion?",
      arms: { current: { checkout: "three-step" }, candidate: { checkout: "one-step" } },
      control: "current",
      unit: "user",
      n: 100,
      assignment: "hash",
      estimand: [
        {
          metric: "converted",
          type: "binary",
          effect: "+1pp",
          missing: "fail",
          noise: { mean: 0.1, source: GUESSED },
        },
      ],
      delivery: [{ arm: "candidate", when: "saw_new_checkout == 1" }],
    },
  },
  clustered: {
    summary: "whole teams, sites or repositories get one version",
    needsSize: true,
    design: {
      question: "Do teams that have the review bot merge sooner?",
      arms: { without_bot: { review_bot: false }, with_bot: { review_bot: true } },
      control: "without_bot",
      unit: "team",
      n: { team: 10, change: 200 },
      assignment: { rule: "random", level: "team" },
      estimand: [
        {
          metric: "hours_to_merge",
          scale: "log",
          effect: "-25%",
          ceiling: "50%",
          noise: { sd: { team: 0.3, change: 1 }, source: GUESSED },
        },
      ],
      delivery: [{ arm: "with_bot", when: "bot_reviews > 0" }],
    },
  },
  pilot: {
    summary: "a small run that measures the noise first",
    needsSize: false,
    design: {
      question: "How much do runs differ when nothing is changed?",
      purpose: "pilot",
      arms: { current: { prompt: "v1" }, candidate: { prompt: "v2" } },
      control: "current",
      unit: "task",
      n: 20,
      repeats: 3,
      assignment: "paired",
      estimand: [{ metric: "passed", type: "binary", missing: "fail" }],
    },
  },
};
