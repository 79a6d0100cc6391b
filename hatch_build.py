"""Puts the templates, the static files and the compiled translations inside the wheel."""

import runpy
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


# The base class's type parameters differ from one release of hatchling to the next.
class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        self.locale = Path(tempfile.mkdtemp(prefix="veillee-locale-"))
        if version == "editable":
            return  # It runs from the checkout.

        # By path: the project cannot be imported while it is being built.
        compile_catalog = runpy.run_path(str(root / "config" / "catalogs.py"))["compile_catalog"]
        for source in root.glob("locale/*/LC_MESSAGES/*.po"):
            target = self.locale / source.relative_to(root / "locale").with_suffix(".mo")
            target.parent.mkdir(parents=True, exist_ok=True)
            compile_catalog(source, target)

        folders = {"templates": root / "templates", "static": root / "static"}
        for name, folder in {**folders, "locale": self.locale}.items():
            build_data["force_include"][str(folder)] = f"config/bundled/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.locale)
