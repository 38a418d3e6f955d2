// Writes src/wire.ts from the server's schema. `python` must have Holosign installed.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const schema = JSON.parse(execFileSync("python", ["-m", "holosign.server.schema"], { encoding: "utf8" }));
const types = await compile(schema, "Wire", { additionalProperties: false, ignoreMinAndMaxItems: true });
writeFileSync(new URL("../src/wire.ts", import.meta.url), types);
