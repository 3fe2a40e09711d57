"""The OpenAPI description, with every game's commands in it."""

from functools import cache
from typing import Any

from fastapi import FastAPI
from pydantic.json_schema import models_json_schema

from zorome import games
from zorome.table.catalogue import game_commands
from zorome.table.commands import TABLE_COMMANDS

_REFERENCE = "#/components/schemas/command.{model}"


def describe(app: FastAPI) -> None:
    """Which commands a table takes depends on its game, so FastAPI cannot find them by itself."""
    routes_only = app.openapi

    @cache
    def with_commands() -> dict[str, Any]:
        description = routes_only()
        of_games = (command for game_id in games.REGISTRY for command in game_commands(games.load(game_id)))
        models = dict.fromkeys((*TABLE_COMMANDS, *of_games))
        references, found = models_json_schema([(model, "validation") for model in models], ref_template=_REFERENCE)
        schemas = description["components"]["schemas"]
        for name, schema in found["$defs"].items():
            if "const" in schema.get("properties", {}).get("type", {}):
                schema["required"] = ["type", *schema.get("required", ())]
            schemas[f"command.{name}"] = schema
        schemas["Request"]["properties"]["command"] = {"anyOf": list(references.values())}
        return description

    app.openapi = with_commands  # type: ignore[method-assign]
