using System.Runtime.InteropServices;
using System.Text;

namespace Callboard;

/// <summary>A handle from the C library, which is closed when it is disposed of or collected.</summary>
internal sealed class NativeDrama : SafeHandle
{
    private const string Library = "callboard_c";

    /// <summary>A reply lasts only until the next call, so no thread may make one until it has been copied.</summary>
    private readonly object turn = new();

    public NativeDrama(string options) : base(IntPtr.Zero, ownsHandle: true)
    {
        SetHandle(callboard_open(Terminated(options)));
        if (IsInvalid)
        {
            throw new StoryException(LastError());
        }
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    public string Ask(string message)
    {
        lock (turn)
        {
            string? reply = Marshal.PtrToStringUTF8(callboard_ask(this, Terminated(message)));
            GC.KeepAlive(this);
            return reply ?? throw new CallboardException(LastError());
        }
    }

    public void CloseInTurn()
    {
        lock (turn)
        {
            Dispose();
        }
    }

    protected override bool ReleaseHandle() => callboard_close(handle) == 0;

    private static string LastError() => Marshal.PtrToStringUTF8(callboard_last_error()) ?? "";

    private static byte[] Terminated(string text) => text.Contains('\0')
        ? throw new ArgumentException("a message cannot hold a zero character", nameof(text))
        : Encoding.UTF8.GetBytes(text + '\0');

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    private static extern IntPtr callboard_open(byte[] options);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    private static extern IntPtr callboard_ask(SafeHandle drama, byte[] request);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    private static extern int callboard_close(IntPtr drama);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    private static extern IntPtr callboard_last_error();
}
