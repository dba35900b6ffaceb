using Callboard.Protocol;

namespace Callboard;

/// <summary>One playthrough of a story, with the protocol's methods and results. Time moves only in Step.</summary>
public sealed partial class Drama : IDisposable
{
    private readonly NativeDrama native;

    /// <summary>Starts a story.</summary>
    /// <param name="story">A story's file or folder, or a built-in story's name. With files, a path among those.</param>
    /// <param name="seed">The same seed and inputs give the same drama, in every host.</param>
    /// <param name="director">How the story is kept on track.</param>
    /// <param name="attendance">Who is looking after it.</param>
    /// <param name="files">The story's files in memory, by path.</param>
    /// <param name="strict">Whether a misspelt parameter of <see cref="Call"/> is an error.</param>
    /// <param name="language">A translation's file, or a tag such as "fr", which names fr.po in the story's folder.</param>
    /// <exception cref="StoryException">If the story cannot be read, or has mistakes.</exception>
    public Drama(
        string story,
        ulong seed = 1,
        Mode director = Mode.Predictive,
        Attendance attendance = Attendance.Host,
        IReadOnlyDictionary<string, byte[]>? files = null,
        bool strict = false,
        string? language = null)
    {
        native = new NativeDrama(JsonWriter.Write(new Dictionary<string, object?>
        {
            ["story"] = story,
            ["seed"] = seed,
            ["director"] = director,
            ["attendance"] = attendance,
            ["files"] = files?.ToDictionary(file => file.Key, file => InBase64(file.Value)),
            ["strict"] = strict,
            ["language"] = language,
        }));
    }

    /// <summary>Gives the reply to a JSON-RPC message, as text. It is empty for a notification.</summary>
    public string Ask(string message) => native.Ask(message);

    /// <summary>Calls any method by its name. Gives dictionaries, lists, strings, doubles, booleans and nulls.</summary>
    /// <exception cref="ProtocolException">If the call is refused.</exception>
    public object? Call(string method, Dictionary<string, object?>? parameters = null)
    {
        var request = new Dictionary<string, object?>
        {
            ["jsonrpc"] = "2.0",
            ["id"] = 0,
            ["method"] = method,
            ["params"] = parameters,
        };
        object? reply = JsonReader.Parse(Ask(JsonWriter.Write(request)));
        if (Json.Field(reply, "error") is { } error)
        {
            throw new ProtocolException((string)Json.Field(error, "message")!, (int)(double)Json.Field(error, "code")!);
        }
        return Json.Field(reply, "result");
    }

    /// <summary>Frees the drama now, which otherwise happens when it is collected.</summary>
    public void Dispose() => native.CloseInTurn();

    private static Dictionary<string, string> InBase64(byte[] bytes) => new() { ["base64"] = Convert.ToBase64String(bytes) };
}
