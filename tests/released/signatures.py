"""What the command line and the `Limbic` class accept, as JSON."""

import inspect
from importlib import import_module

import click

from limbic_tui import Limbic


def commands():
    """Each command's arguments in order, and its options under each of their spellings."""
    root = next(each for each in vars(import_module("limbic_tui.cli.main")).values() if isinstance(each, click.Group))
    context = click.Context(root, **root.context_settings)
    every = {"limbic": root} | {name: root.get_command(context, name) for name in root.list_commands(context)}
    found = {}
    for name, command in every.items():
        params = command.get_params(click.Context(command, context))
        options = [param for param in params if isinstance(param, click.Option)]
        found[name] = {
            "arguments": [_arity(param) for param in params if isinstance(param, click.Argument)],
            "options": {flag: _arity(each) for each in options for flag in sorted(each.opts + each.secondary_opts)},
        }
    return found


def _arity(param):
    """`values` is -1 for any number."""
    found = {"values": 0 if getattr(param, "is_flag", False) else param.nargs}
    found |= {"required": True} if param.required else {}
    found |= {"repeats": True} if param.multiple else {}
    return found | ({"choices": list(param.type.choices)} if isinstance(param.type, click.Choice) else {})


def methods():
    """Each method's parameters in order, without `self`."""
    names = ["__init__", *(name for name in dir(Limbic) if not name.startswith("_"))]
    return {
        name: [_parameter(each) for each in list(inspect.signature(method).parameters.values())[1:]]
        for name in names
        if callable(method := getattr(Limbic, name))
    }


def _parameter(parameter):
    default = {} if parameter.default is parameter.empty else {"default": repr(parameter.default)}
    return {"name": parameter.name, "kind": parameter.kind.name, **default}
