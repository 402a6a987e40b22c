"""`cardtable bayes`: a query of Jensen's net."""

import json
from typing import Annotated

import typer

from cardtable.errors import CardtableError, located, quote

_BAR = 40


def bayes(
    node: Annotated[str, typer.Argument(metavar="NODE", help="H0, FC, H1, SC or H2.")],
    given: Annotated[
        list[str] | None,
        typer.Option("--given", metavar="NODE=STATE", help="Evidence, such as FC=D1; may be repeated."),
    ] = None,
    tables: Annotated[
        str, typer.Option("--tables", metavar="book|exact", help="The book's tables, or a real deck's.")
    ] = "book",
    as_json: Annotated[bool, typer.Option("--json", help="Print {STATE: probability}.")] = False,
) -> None:
    """Ask Jensen's net about a hand of three-card draw.

    H0 is the hand dealt, FC the first change, H1 the hand after it, SC the second change and H2 the final
    hand.
    """
    from cardtable.bots.draw.net import MEANINGS, NODES, net, read_evidence, read_node

    node = read_node(node)
    with located("--given"):
        evidence = read_evidence(_pair(part) for text in given or () for part in text.split(","))
    with located("--tables"):
        chosen = net(tables.strip().lower())
    chances = chosen.posterior(node, evidence)
    if as_json:
        print(json.dumps(chances))
        return
    known = ", ".join(f"{name}={state}" for name, state in evidence.items())
    print(f"{NODES[node].title}: P({node}{' | ' * bool(known)}{known})")
    for state, chance in chances.items():
        print(f"  {state:<4}{MEANINGS[state]:<17}{chance:.6f}  {'#' * round(_BAR * chance)}".rstrip())
    if node == "H2":
        print(f"Mean category, from 1 to 8: {chosen.expected_category(evidence):.6f}")
    if evidence:
        print(f"Probability of the evidence: {chosen.chance(evidence):.6f}")


def _pair(text: str) -> tuple[str, str]:
    node, equals, state = text.partition("=")
    if not equals:
        raise CardtableError(f"{quote(text)} should read NODE=STATE, such as FC=D1")
    return node, state
