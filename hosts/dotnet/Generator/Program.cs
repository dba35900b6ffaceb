// Generator LIBRARY FILE: writes the protocol's types and methods, from the C library's own schema.

using System.Runtime.InteropServices;
using System.Text.Json;
using System.Text.Json.Nodes;
using Callboard;

const string EmptyStory = """Story(format: 1, plan: "a", legend: {"a": "a"}, rooms: {"a": ()})""";

NativeLibrary.SetDllImportResolver(typeof(NativeDrama).Assembly, (_, _, _) => NativeLibrary.Load(args[0]));
var files = new Dictionary<string, string> { ["story.ron"] = EmptyStory };
using var drama = new NativeDrama(JsonSerializer.Serialize(new { files }));
string reply = drama.Ask("""{"jsonrpc": "2.0", "id": 1, "method": "rpc.discover"}""");
File.WriteAllText(args[1], new ProtocolWriter(JsonNode.Parse(reply)!["result"]!).Source());
