"""What a version offers to players and hosts: commands, controls, the command line and settings."""

import typer

from bot.cli import app
from bot.config import Config
from bot.ui.frame.controls import CONTROLS
from tests.commands.test_every_door import every_command


def _option(kind, required, choices=()):
    return {"type": kind, "required": required} | ({"choices": list(choices)} if choices else {})


def slash_commands(play):
    """Each command's options."""
    return {
        command: {
            each["name"]: _option(
                each["type"],
                each.get("required", False),
                [choice["value"] for choice in each.get("choices", ())],
            )
            for each in options
        }
        for command, (options, _) in every_command(play).items()
    }


def controls():
    """The types of each control's arguments."""
    found = {}
    for name, control in sorted(CONTROLS.items()):
        types = [kind.__name__ for kind in control.types]
        required = len(types) - control.optional
        found[name] = {"required": types[:required], "optional": types[required:]}
    return found


def command_line():
    """Each command's flags by every spelling, and its arguments by their place."""
    found = {}
    for name, command in typer.main.get_command(app).commands.items():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        spelled = {f"argument {place}": each for place, each in enumerate(arguments, 1)}
        for flag in (each for each in command.params if each not in arguments):
            spelled |= dict.fromkeys([*flag.opts, *flag.secondary_opts], flag)
        found[name] = {
            spelling: _option(each.type_descriptor.annotation.__name__, each.required)
            for spelling, each in spelled.items()
        }
    return found


def settings():
    """By the name that each has in the environment."""
    schema, found = Config.model_json_schema(), {}
    for name, field in schema["properties"].items():
        value = field.get("anyOf", [field])[0]  # the other kind is null
        variable = (Config.model_config["env_prefix"] + name).upper()
        found[variable] = _option(value["type"], name in schema.get("required", ()), value.get("enum"))
    return found


def broken_options(old, new):
    """The options that would turn down something that fitted the `old` ones."""

    def still_fits(was, now):
        narrowed = "choices" in now and not ("choices" in was and {*was["choices"]} <= {*now["choices"]})
        return now["type"] == was["type"] and now["required"] <= was["required"] and not narrowed

    changed = [name for name in old if name not in new or not still_fits(old[name], new[name])]
    return changed + [name for name in new if name not in old and new[name]["required"]]
