import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import fc from "fast-check";
import { beforeEach } from "vitest";
import { randomBelow, seededRandom } from "../../src/stats/random.js";

fc.configureGlobal({ seed: 20270102 });

// A design with no seed draws one when it is registered. Every run of a test gets the same ones.
beforeEach(() => {
  const random = seededRandom(20270102);
  Object.assign(crypto, { randomInt: (limit: number) => randomBelow(random, limit) });
  syncBuiltinESMExports();
});
