using System.Text.Json.Nodes;

namespace Callboard;

/// <summary>What a schema is in C#: its type, and the code that reads one from an expression of parsed JSON.</summary>
internal sealed record Shape(string Type, Func<string, string> Read)
{
    /// <summary>Depth keeps the parameters of nested lambdas apart.</summary>
    public static Shape Of(JsonNode schema, JsonObject types, int depth = 0)
    {
        if (schema is not JsonObject)
        {
            return new("object?", json => json);
        }
        if (schema["anyOf"] is JsonArray choices)
        {
            return Of(choices[0]!, types, depth).OrNull();
        }
        if (NameIn(schema) is { } name)
        {
            bool isWord = types[name]!["enum"] is not null;
            string type = $"global::Callboard.Protocol.{name}";
            return new(type, json => isWord ? $"Json.Word<{type}>({json})" : $"{type}.Read({json})");
        }
        string item = $"item{depth}";
        Shape Inner(string key) => Of(schema[key]!, types, depth + 1);
        Shape shape = (string?)(schema["type"] is JsonArray names ? names[0] : schema["type"]) switch
        {
            "string" => new("string", json => $"(string){json}!"),
            "boolean" => new("bool", json => $"(bool){json}!"),
            "number" => new("double", json => $"(double){json}!"),
            "integer" => new("long", json => $"(long)(double){json}!"),
            "array" when Inner("items") is var inner =>
                new($"IReadOnlyList<{inner.Type}>", json => $"Json.List({json}, {item} => {inner.Read(item)})"),
            "object" when Inner("additionalProperties") is var inner =>
                new($"IReadOnlyDictionary<string, {inner.Type}>", json => $"Json.Map({json}, {item} => {inner.Read(item)})"),
            _ => new("object?", json => json),
        };
        return schema["type"] is JsonArray ? shape.OrNull() : shape;
    }

    /// <summary>The type that a schema refers to, if it is a reference.</summary>
    public static string? NameIn(JsonNode schema) => ((string?)schema["$ref"])?.Split('/')[^1];

    public Shape OrNull() =>
        Type.EndsWith('?') ? this : new(Type + "?", json => $"({json} is null ? ({Type}?)null : {Read(json)})");
}
