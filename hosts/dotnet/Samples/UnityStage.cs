// A Unity behaviour that plays a story, and moves a child object for each character that has one of its id's name.
// It has not been tried in Unity.

#nullable disable
using Callboard;
using Callboard.Protocol;
using UnityEngine;

namespace Samples
{
    public sealed class UnityStage : MonoBehaviour
    {
        [SerializeField] private string story = "haunt-scene";
        private Drama drama;

        /// <summary>For an input field's On Submit.</summary>
        public void Command(string text) => Debug.Log(drama.Command(text).Message);

        private void Awake() => drama = new Drama(story);

        private void OnDestroy() => drama?.Dispose();

        private void Update()
        {
            foreach (var happened in drama.Step(Time.deltaTime).Events)
            {
                if (happened is SayEvent said && said.Witnesses.Count > 0)
                {
                    Debug.Log($"{said.Who}: {said.Text}");
                }
            }
            Frame frame = drama.Frame();
            foreach (CharacterPose pose in frame.Characters)
            {
                Transform body = transform.Find(pose.Id);
                if (body != null)
                {
                    float Along(int axis) => (float)(pose.Position[axis] - pose.Velocity[axis] * (1 - frame.Share) * 0.1);
                    // Unity has y up, and a plan's rows run down the page, toward its -z.
                    body.localPosition = new Vector3(Along(0), Along(2), -Along(1));
                    body.localEulerAngles = new Vector3(0, 90 + (float)pose.Facing * Mathf.Rad2Deg, 0);
                }
            }
        }
    }
}
