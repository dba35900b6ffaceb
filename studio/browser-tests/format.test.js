// The page's numbers agree with those in the words that the server writes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixed, percent } from "../page/core/format.js";

test("an exact half goes to the even digit", () => {
  assert.deepEqual(
    [0, 1, 3, 5, 7, 8].map((eighths) => percent(eighths / 8)),
    ["0%", "12%", "38%", "62%", "88%", "100%"],
  );
  assert.deepEqual(
    [0.125, 0.375, -0.125, 0.126, -0].map((value) => fixed(value, 2)),
    ["0.12", "0.38", "-0.12", "0.13", "0.00"],
  );
});
