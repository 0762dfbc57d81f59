# yaml-language-server: $schema=../schemas/design.schema.json
# A ratio of totals, with a quantile as its guardrail. Both are sized from the pilot.
question: Is a solved task cheaper without the review skill?

arms:
  plain: { skill: none }
  review: { skill: review }
control: review

unit: task
n: 200
repeats: 3
assignment: paired

estimand:
  - metric: cost
    per: passed # all that an arm spent, on failures too, over the tasks that it solved
    effect: -20%
    ceiling: 50%
  - metric: cost
    quantile: 90% # the dear runs must not get much dearer
    role: guardrail
    margin: +35%

pilot: review-skill-pilot.csv # synthetic

delivery:
  - { arm: review, when: skill_loaded == 1 }
  - { arm: plain, when: skill_loaded == 0 }

results: cost-per-solve-runs.jsonl
