"""Makes the assets whenever a wheel is built, editable or not."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from build_steps.steps import STEPS

        for step in STEPS.values():
            step()
