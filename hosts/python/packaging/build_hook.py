"""Puts the C library in the wheel, with the types and methods that its schema describes."""

import json
import os
import runpy
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = Path(__file__).resolve().parents[1]
CHECKOUT = PACKAGE.parents[1]
EMPTY_STORY = 'Story(format: 1, plan: "a", legend: {"a": "a"}, rooms: {"a": ()})'


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise ValueError("callboard cannot be installed with --editable, since part of it is generated")
        loader = runpy.run_path(str(PACKAGE / "src/callboard/_library.py"))
        built = Path(os.environ.get("CALLBOARD_LIBRARY") or build_library(loader["FILE_NAME"])).resolve()

        library = loader["load"](built)
        drama = library.callboard_open(json.dumps({"files": {"story.ron": EMPTY_STORY}}).encode())
        reply = library.callboard_ask(drama, b'{"jsonrpc": "2.0", "id": 1, "method": "rpc.discover"}')
        library.callboard_close(drama)

        self.generated = tempfile.TemporaryDirectory()
        protocol = Path(self.generated.name) / "protocol.py"
        stub = protocol.with_suffix(".pyi")
        generator = runpy.run_path(str(PACKAGE / "packaging/generate.py"))
        source = generator["module"](json.loads(reply)["result"])
        protocol.write_text(source, "utf-8")
        stub.write_text(generator["stub_of"](source), "utf-8")

        build_data["force_include"] |= {
            str(built): f"callboard/{loader['FILE_NAME']}",
            str(protocol): "callboard/protocol.py",
            str(stub): "callboard/protocol.pyi",
            str(CHECKOUT / "LICENSE"): "callboard/LICENSE",
        }
        # The library does not link to Python, so one wheel serves every version of it.
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.generated.cleanup()


def build_library(file_name: str) -> Path:
    subprocess.run(["cargo", "build", "--locked", "--release", "--package", "callboard-c"], cwd=CHECKOUT, check=True)
    metadata = subprocess.check_output(["cargo", "metadata", "--format-version=1", "--no-deps"], cwd=CHECKOUT)
    return Path(json.loads(metadata)["target_directory"]) / "release" / file_name
