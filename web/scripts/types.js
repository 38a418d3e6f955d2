// Writes src/wire.ts from the server's schema. `python` must have Holosign installed.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const PRINT_SCHEMAS = `
import json
from holosign.server.app import api
from holosign.server.schema import wire_schema
print(json.dumps([wire_schema(), api().openapi()["paths"]]))`;

const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });

/** The generator would make a type of every titled schema. */
const untitled = (schema) => JSON.parse(JSON.stringify(schema, (key, value) => (key === "title" ? undefined : value)));

const bodyOf = ({ content }) => content?.["application/json"]?.schema ?? { tsType: "Blob" };

function requestOf({ parameters = [], requestBody }) {
  const parts = requestBody ? { body: bodyOf(requestBody) } : {};
  const required = requestBody?.required ? ["body"] : [];
  for (const [place, group] of Map.groupBy(parameters, (each) => each.in)) {
    const needed = group.filter((each) => each.required).map(({ name }) => name);
    parts[place] = object(Object.fromEntries(group.map(({ name, schema }) => [name, schema])), needed);
    if (needed.length > 0) required.push(place);
  }
  return object({ body: { tsType: "never" }, ...parts }, required);
}

function responseOf({ responses }) {
  const [status, response] = Object.entries(responses).find(([status]) => status.startsWith("2"));
  return status === "204" ? { tsType: "undefined" } : bodyOf(response);
}

const [schema, paths] = JSON.parse(execFileSync("python", ["-c", PRINT_SCHEMAS], { encoding: "utf8" }));
const endpoints = Object.entries(untitled(paths)).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => [
    `${method.toUpperCase()} ${path}`,
    object({ request: requestOf(operation), response: responseOf(operation) }),
  ]),
);
schema.anyOf.push({ title: "Endpoints", ...object(Object.fromEntries(endpoints)) });
const types = await compile(schema, "Wire", { additionalProperties: false, ignoreMinAndMaxItems: true });
writeFileSync(new URL("../src/wire.ts", import.meta.url), types);
