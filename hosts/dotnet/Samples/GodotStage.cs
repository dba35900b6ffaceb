// A Godot 4 node that plays a story, and moves a child node for each character that has one of its id's name.
// It has not been tried in Godot.

#nullable disable
using Callboard;
using Callboard.Protocol;
using Godot;

namespace Samples
{
    public partial class GodotStage : Node3D
    {
        private Drama drama;

        [Export] public string Story { get; set; } = "haunt-scene";

        /// <summary>For a LineEdit's text_submitted.</summary>
        public void Command(string text) => GD.Print(drama.Command(text).Message);

        public override void _EnterTree() => drama = new Drama(Story);

        public override void _ExitTree() => drama?.Dispose();

        public override void _Process(double delta)
        {
            foreach (var happened in drama.Step(delta).Events)
            {
                if (happened is SayEvent said && said.Witnesses.Count > 0)
                {
                    GD.Print($"{said.Who}: {said.Text}");
                }
            }
            Frame frame = drama.Frame();
            foreach (CharacterPose pose in frame.Characters)
            {
                if (GetNodeOrNull<Node3D>(pose.Id) is { } body)
                {
                    float Along(int axis) => (float)(pose.Position[axis] - pose.Velocity[axis] * (1 - frame.Share) * 0.1);
                    // Godot has y up, and a node faces its -z.
                    body.Position = new Vector3(Along(0), Along(2), Along(1));
                    body.Rotation = new Vector3(0, -(float)pose.Facing - Mathf.Pi / 2, 0);
                }
            }
        }
    }
}
