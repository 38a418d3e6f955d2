import { afterEach, expect, test, vi } from "vitest";
import { api, apiUrl } from "./api";

afterEach(() => void vi.unstubAllGlobals());

test("a name stays one piece of the address, and an absent option is left out", () => {
  const path = { course: "50% #1", sign: "a/b?" };
  expect(
    apiUrl("GET /api/courses/{course}/signs/{sign}/performance", { path, query: { hand: "left", take: undefined } }),
  ).toBe("/api/courses/50%25%20%231/signs/a%2Fb%3F/performance?hand=left");
});

test("a refusal keeps its status and code, and its message is a sentence", async () => {
  vi.stubGlobal("fetch", async () => Response.json({ detail: "full", code: "disk-full" }, { status: 507 }));
  await expect(api("GET /api/me")).rejects.toMatchObject({
    status: 507,
    code: "disk-full",
    message: "Full.",
  });
});
