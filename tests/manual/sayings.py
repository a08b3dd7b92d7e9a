"""All that the rules can say in refusing something or in reckoning odds, from their source and from play."""

import ast
import random
import re
from pathlib import Path

import game.rules
from game.ai.player import RandomPlayer
from game.api import new_game
from game.rules.inner import innermost

RULES = Path(game.rules.__file__).parent
# Modules whose sentences tell of what has happened, or of what is wrong with a file.
_NARRATORS = {"chronicle", "soundness", "victory", "wording", "legacy"}
_NOT_REFUSALS = {"ValueError", "Decision", "Outcome", "Entry"}
# And functions and tables elsewhere whose words are prompts, orders, endings or descriptions.
_TELLERS = {
    "_finish", "_resolve", "attempt_odds", "attribute", "carry_on", "decision", "end_watch", "on_the_diagram",
    "on_the_map", "own_chronicle", "slip_odds", "_PROMPTS", "OPTIONS", "SPELLS", "TRAITS", "WORDS",
}  # fmt: skip


def _readings(node):
    """Each way that an expression may read, with 7 for whatever is worked out in play."""
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=parts):
            return ["".join(it.value if isinstance(it, ast.Constant) else "7" for it in parts)]
        case ast.IfExp(body=body, orelse=other):
            return _readings(body) + _readings(other)
        case ast.BinOp(op=ast.Add(), left=left, right=right):
            return [a + b for a in _readings(left) for b in _readings(right)]
    return ["7"]


def _name(node):
    match node:
        case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
            return name
        case ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return ""


def _said(node):
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    if called in _NOT_REFUSALS or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        return
    if _name(node) in _TELLERS:
        return
    if called == "Factor":
        cause, effect = map(_readings, node.args)
        yield from (f"{a}: {b}" for a in cause for b in effect)
    elif called == "Modifier":
        yield from (f"{cause}: " for cause in _readings(node.args[0]))
    elif _is_skirmish_modifier(node):
        yield from (f"{cause}: " for cause in _readings(node.elts[0]))
    elif isinstance(node, ast.Constant | ast.JoinedStr):
        [text] = _readings(node)
        if " " in text and (text.endswith(".") or text.startswith("Nothing to")):
            yield text
    else:
        for child in ast.iter_child_nodes(node):
            yield from _said(child)


def _is_skirmish_modifier(node):
    """A pair such as ("Dazzled", -3)."""
    if not (isinstance(node, ast.Tuple) and len(node.elts) == 2):
        return False
    cause, amount = (_readings(it)[0] for it in node.elts)
    return cause[:1].isupper() and amount == "7" and not isinstance(node.elts[1], ast.Name)


def _is_refusing(node):
    """An intent's refusal, or a button that is always greyed."""
    match node:
        case ast.keyword(arg="refusal") | ast.Call(ast.Name("Button"), [_, ast.Constant(None)]):
            return True
    return False


def _trees(paths):
    return (ast.parse(it.read_text(encoding="utf-8")) for it in paths if it.stem not in _NARRATORS)


def in_source(chapter):
    """With the refusals that its screen words itself, and less what has no words of its own."""
    paths = RULES.glob("*.py") if chapter == "playing" else (RULES / chapter).rglob("*.py")
    parts = list(_trees(paths))
    for tree in _trees((RULES.parent / "ui" / chapter).glob("*.py")):
        parts += filter(_is_refusing, ast.walk(tree))
    return sorted({text for part in parts for text in _said(part) if re.search("[a-zA-Z]{2}", text)})


def in_play(scenario, seed, steps):
    """Each rule set's name, with a decision, or the words of a refusal or modifier, from a random game.

    Actions that were legal earlier are a ready supply of those that are nearly legal now.
    """
    match, player, lots, offered = new_game(scenario, seed=seed), RandomPlayer(seed), random.Random(seed), []
    decisions, said = set(), set()
    while not match.outcome and len(match.history) < steps:
        view, rules = match.view(), innermost(match)[0].rules.name
        decisions.add((rules, innermost(match)[0].decision.name))
        actions = view.actions(lots.choice([None, *view.actors()]))
        actions = [player.choose(view), *lots.sample(actions, min(4, len(actions)))]
        offered += [(rules, it) for it in actions]
        for kind, action in offered[-12:] + lots.choices(offered, k=4):
            if refusal := kind == rules and view.why_not(action):
                said.add((rules, refusal))
            elif odds := kind == rules and view.odds(action):
                said |= {(rules, ": ".join(it)) for it in odds.factors}
        match.play(actions[0])
    return decisions, said
