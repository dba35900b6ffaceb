// Writes `protocol.ts` from the protocol's OpenRPC document.

/**
 * @typedef {Record<string, any>} Schema
 * @typedef {{name: string, description?: string, required: boolean, schema: Schema}} Parameter
 * @typedef {{name: string, description: string, params: Parameter[], result: {schema: Schema}}} Method
 */

const HEADING = "// The protocol's types and methods. This is generated from its schema by `npm run build`.";

const METHODS = `/** Every method of the protocol. Each takes its parameters in order, or by name in one object. */
export abstract class Methods {
  abstract call(method: string, params?: object): any;

  #callWith(method: string, given: unknown[]): any {
    const isByName = given.length === 1 && typeof given[0] === "object" && given[0] !== null;
    return this.call(method, isByName ? (given[0] as object) : given);
  }`;

/** @param {{methods: Method[], components: {schemas: Record<string, Schema>}}} document */
export function generate({ methods, components }) {
  const types = Object.entries(components.schemas).map(
    ([name, schema]) => `${comment(schema.description)}export type ${name} = ${typeOf(schema)};`,
  );
  return [HEADING, ...types, METHODS, ...methods.map(method), "}\n"].join("\n\n");
}

/**
 * @param {Schema} schema
 * @returns {string}
 */
function typeOf(schema) {
  const choices = schema.oneOf ?? schema.anyOf;
  if (schema.$ref) return schema.$ref.split("/").at(-1);
  if (choices) return choices.map(typeOf).join(" | ");
  if (schema.const) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map(JSON.stringify).join(" | ");
  if (Array.isArray(schema.type)) return schema.type.map((type) => typeOf({ ...schema, type })).join(" | ");
  if (schema.type === "array") {
    const item = typeOf(schema.items);
    return schema.maxItems ? `[${Array(schema.maxItems).fill(item).join(", ")}]` : `Array<${item}>`;
  }
  if (schema.additionalProperties) return `Record<string, ${typeOf(schema.additionalProperties)}>`;
  if (schema.type === "object") {
    const fields = Object.entries(schema.properties ?? {});
    return record(
      fields.map(([name, it]) => ({ ...it, name, schema: it, required: schema.required?.includes(name) ?? false })),
    );
  }
  return schema.type === "integer" ? "number" : (schema.type ?? "unknown");
}

/** @param {Parameter[]} fields */
function record(fields) {
  return `{\n${fields.map((it) => `${comment(it.description)}${declaration(it)};\n`).join("")}}`;
}

/** @param {Parameter} parameter */
function declaration({ name, required, schema }) {
  return `${name}${required ? "" : "?"}: ${typeOf(schema)}`;
}

/** @param {Method} method */
function method({ name, description, params, result }) {
  const camelCase = name.replace("rpc.", "").replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const forms = [params.map(declaration).join(", "), ...(params.length > 0 ? [`params: ${record(params)}`] : [])];
  const overloads = forms.map((form) => `${comment(description)}${camelCase}(${form}): ${typeOf(result.schema)};\n`);
  return `${overloads.join("")}${camelCase}(...given: unknown[]) { return this.#callWith("${name}", given); }`;
}

/** @param {string | undefined} text */
function comment(text) {
  return text ? `/** ${text.replaceAll("*/", "* /")} */\n` : "";
}
