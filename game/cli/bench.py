"""The command `bench`, which measures the game's speed."""

import json

import click

from game.cli.common import json_option


@click.command()
@json_option
def bench(as_json: bool) -> None:
    """Measure the screen and the rules on Helm's Deep."""
    from game.bench.trials import measure

    figures = measure()
    if as_json:
        click.echo(json.dumps({figure.key: figure.value for figure in figures}))
    else:
        for figure in figures:
            click.echo(f"{figure.value:10,.2f}  {figure.meaning}")
