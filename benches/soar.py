"""Times Soar, the engine of the Haunt paper's characters, at a weighted choice among six drives.

    pip install soar-sml && python3 benches/soar.py

Set it beside `weighted_choice_us` from `cargo bench --bench budgets`, which is the same choice made by a mind.
"""

import json
import time

import soar_sml

CHOICES = 200_000
# Each drive proposes an operator, which is as likely to be chosen as the drive is strong. Carrying one out counts a
# deed, which withdraws the proposals and makes them afresh.
RULES = """
sp {begin (state <s> ^superstate nil -^deeds) --> (<s> ^operator <o> + >) (<o> ^name begin)}
sp {begin*apply (state <s> ^operator.name begin)
    --> (<s> ^deeds 0 ^drive 0.1 ^drive 0.2 ^drive 0.3 ^drive 0.4 ^drive 0.5 ^drive 0.6)}
sp {act (state <s> ^deeds <count> ^drive <level>) --> (<s> ^operator <o> + = <level>) (<o> ^name act)}
sp {act*apply (state <s> ^operator.name act ^deeds <count>) --> (<s> ^deeds <count> - (+ <count> 1))}
"""


def main() -> None:
    kernel = soar_sml.Kernel.CreateKernelInCurrentThread(True, soar_sml.Kernel.kSuppressListener)
    agent = kernel.CreateAgent("agent")
    for command in ("trace 0", "soar timers off", "decide indifferent-selection --softmax", RULES):
        agent.ExecuteCommandLine(command)
    agent.RunSelf(2)
    times = []
    for _ in range(5):
        start = time.perf_counter()
        agent.RunSelf(CHOICES)
        times.append(time.perf_counter() - start)
    if f"^deeds {5 * CHOICES}" not in agent.ExecuteCommandLine("print s1"):
        raise SystemExit("Soar did not make one choice in each decision")
    print(json.dumps({"name": "soar_weighted_choice_us", "value": round(min(times) / CHOICES * 1e6, 3)}))
    kernel.Shutdown()


if __name__ == "__main__":
    main()
