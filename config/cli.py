"""The `veillee` command: the product's management commands, without Django's own."""

import gc
import os
import sys
from importlib import metadata

import django
from django.core.management import CommandError, load_command_class
from django.utils import translation
from django.utils.translation import gettext as _

from config import terminal
from config.server import memory

COMMANDS = (
    "serve",
    "backup",
    "restore",
    "password",
    "demo",
    "export",
    "import",
    "inspect",
    "rehearse",
    "roll",
    "rule",
)
DJANGO_OPTIONS = {
    "--force-color",
    "--no-color",
    "--pythonpath",
    "--settings",
    "--skip-checks",
    "--traceback",
    "--verbosity",
    "--version",
}


def main() -> None:
    # Not a default: the variable may be left over from some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    run(["veillee", *sys.argv[1:]])


def run(argv: list[str]) -> None:
    terminal.tolerate_any_encoding()
    if argv[1:2] == ["serve"]:
        memory.leave_out_what_daphne_never_uses()
    try:
        # What is imported lasts as long as the process. Collecting it, now or at exit, is wasted.
        gc.disable()
        django.setup()
        gc.freeze()
        gc.enable()
        with translation.override(terminal.language()):
            _dispatch(argv[0], *argv[1:])
    except CommandError as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(refusal.returncode)
    except KeyboardInterrupt:
        sys.exit(130)


def _dispatch(program: str, name: str = "--help", *arguments: str) -> None:
    if name in {"-h", "--help", "help"}:
        print(_usage())
    elif name == "--version":
        print(metadata.version("veillee"))
    elif name in COMMANDS:
        command = load_command_class("config", name)
        command.suppressed_base_arguments = DJANGO_OPTIONS
        command.help = _(command.help)
        options = vars(command.create_parser(program, name).parse_args(arguments))
        command.execute(*options.pop("args", ()), **options)
    else:
        unknown = _("There is no command named “%(name)s”.") % {"name": name}
        raise CommandError(f"{unknown}\n\n{_usage()}", returncode=2)


def _usage() -> str:
    lines = [_("Usage: veillee COMMAND [OPTIONS]"), ""]
    for name in COMMANDS:
        summary = _(load_command_class("config", name).help)
        lines.append(f"  {name:<9}{summary}")
    return "\n".join([*lines, "", _("“veillee COMMAND --help” lists a command’s options.")])


if __name__ == "__main__":
    main()
