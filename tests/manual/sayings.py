"""All that the rules can say in refusing something or in reckoning odds, gathered from their source."""

import ast
from pathlib import Path

import game.rules

RULES = Path(game.rules.__file__).parent
# Modules whose sentences tell of what has happened, or of what is wrong with a file.
_NARRATORS = {"chronicle", "soundness", "victory", "wording", "legacy"}
_NOT_REFUSALS = {"ValueError", "Decision", "Outcome", "Entry"}
# And functions elsewhere whose words are prompts, orders, endings or the titles of odds.
_TELLERS = {
    "_finish", "_resolve", "attempt_odds", "attribute", "carry_on", "decision", "end_watch", "on_the_diagram",
    "on_the_map", "own_chronicle", "slip_odds",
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


def _said(node, is_in_function=False):
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    if called in _NOT_REFUSALS or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        return
    if isinstance(node, ast.FunctionDef) and node.name in _TELLERS:
        return
    if called == "Factor":
        cause, effect = map(_readings, node.args)
        yield from (f"{a}: {b}" for a in cause for b in effect)
    elif called == "Modifier":
        yield from (f"{cause}: +1d" for cause in _readings(node.args[0]))
    elif _is_skirmish_modifier(node) and is_in_function:
        yield from (f"{cause}: +1" for cause in _readings(node.elts[0]))
    elif isinstance(node, ast.Constant | ast.JoinedStr):
        [text] = _readings(node)
        if is_in_function and " " in text and (text.endswith(".") or text.startswith("Nothing to")):
            yield text
    else:
        for child in ast.iter_child_nodes(node):
            yield from _said(child, is_in_function or isinstance(node, ast.FunctionDef))


def _is_skirmish_modifier(node):
    """A pair such as ("Dazzled", -3)."""
    if not (isinstance(node, ast.Tuple) and len(node.elts) == 2):
        return False
    cause, amount = (_readings(it)[0] for it in node.elts)
    return cause[:1].isupper() and amount == "7" and not isinstance(node.elts[1], ast.Name)


def in_source(folder):
    """Less those that have no words of their own, which only play can show."""
    paths = RULES.glob("*.py") if folder == "playing" else (RULES / folder).rglob("*.py")
    trees = (ast.parse(it.read_text(encoding="utf-8")) for it in paths if it.stem not in _NARRATORS)
    return sorted({text for tree in trees for text in _said(tree) if text.strip("7:+1d ")})


def is_at_home(rule, chapter):
    """Whether a rule was found in a rule set's own chapter, or in one that it builds on."""
    return bool(rule) and rule.chapter in {chapter, "playing", *["stances"] * (chapter == "expedition")}
