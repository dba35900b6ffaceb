// The names that the samples take from Unity and Godot, so that their use of Callboard is compiled. This shows nothing
// about either engine.

#nullable disable

namespace UnityEngine
{
    public class MonoBehaviour { public Transform transform { get; } }
    public abstract class Transform
    {
        public Vector3 localPosition { get; set; }
        public Vector3 localEulerAngles { get; set; }
        public abstract Transform Find(string name);
    }
    public record struct Vector3(float X, float Y, float Z);
    [AttributeUsage(AttributeTargets.Field)] public sealed class SerializeFieldAttribute : Attribute;
    public static class Debug { public static void Log(object message) { } }
    public static class Time { public static float deltaTime => 0; }
    public static class Mathf { public const float Rad2Deg = 180 / MathF.PI; }
}

namespace Godot
{
    public class Node3D
    {
        public Vector3 Position { get; set; }
        public Vector3 Rotation { get; set; }
        public virtual void _EnterTree() { }
        public virtual void _ExitTree() { }
        public virtual void _Process(double delta) { }
        public virtual T GetNodeOrNull<T>(string path) where T : class => null;
    }
    public record struct Vector3(float X, float Y, float Z);
    [AttributeUsage(AttributeTargets.Property)] public sealed class ExportAttribute : Attribute;
    public static class GD { public static void Print(string message) { } }
    public static class Mathf { public const float Pi = MathF.PI; }
}
