namespace Callboard;

/// <summary>Anything that Callboard refuses.</summary>
public class CallboardException(string message) : Exception(message);

/// <summary>A drama could not be started. If its story has mistakes, the message shows each with its place.</summary>
public sealed class StoryException(string message) : CallboardException(message);

/// <summary>A call was refused, and has changed nothing.</summary>
public sealed class ProtocolException(string message, int code) : CallboardException(message)
{
    /// <summary>JSON-RPC's code for it.</summary>
    public int Code { get; } = code;
}
