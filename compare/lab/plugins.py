"""Users' rules and orderings, joined to a built-in strategy."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from inspect import signature
from typing import Any

from ..handwritten.backtracker import Game, Ordering, Rule, Strategy, ordering, rule
from ..options import listed
from ..problems.errors import InputError
from ..source import Named, resolve

Plugin = str | Rule | Ordering | Callable[..., Any]
"""A function, or `file.py:function`."""


@dataclass(frozen=True)
class Plugins:
    rules: tuple[Any, ...] = ()
    orders: tuple[Any, ...] = ()

    @classmethod
    def of(
        cls, rules: Plugin | Iterable[Plugin] | None, orders: Plugin | Iterable[Plugin] | None
    ) -> "Plugins":
        def located(plugins: Any) -> tuple[Any, ...]:
            return tuple(Named.parse(p) if isinstance(p, str) else p for p in listed(plugins))

        return cls(located(rules), located(orders))

    def __bool__(self) -> bool:
        return bool(self.rules or self.orders)

    def joined_to(self, strategy: Strategy) -> Strategy:
        """The strategy with these added after its own, and switched on."""
        if not self:
            return strategy
        tree = strategy.tree
        # A rule may count on the order in which the strategy has arranged the state.
        arranged = [o.name for o in tree.orderings if o.name in strategy.on and not o.key]
        loaded = [as_switch(resolve(plugin), rule(needs=arranged)) for plugin in self.rules]
        loaded += [as_switch(resolve(plugin), ordering) for plugin in self.orders]
        names = [switch.name for switch in tree.switches]
        for switch in loaded:
            check_form(switch, isinstance(tree, Game))
            name = switch.name
            while name in names:
                name = f"my-{name}"
            names.append(name)
            if isinstance(switch, Rule):
                tree = replace(tree, rules=[*tree.rules, replace(switch, name=name)])
            else:
                tree = replace(tree, orderings=[*tree.orderings, replace(switch, name=name)])
        joined = replace(strategy, tree=tree)
        return joined.only([*strategy.on, *names[len(strategy.tree.switches) :]])


def as_switch(plugin: Any, convert: Callable[[Any], Rule | Ordering]) -> Rule | Ordering:
    if isinstance(plugin, Rule | Ordering):
        return plugin
    if not callable(plugin) or not hasattr(plugin, "__name__"):
        raise InputError(f"a rule or an ordering is a plain function, not {plugin!r}")
    return convert(plugin)


def check_form(switch: Rule | Ordering, game: bool) -> None:
    function = switch.cuts if isinstance(switch, Rule) else switch.key
    names = list(signature(function).parameters) if function else []
    if isinstance(switch, Ordering):
        fits, forms = len(names) == 3, "(s, depth, choice)"
    elif game:
        fits, forms = len(names) == 6, "(s, depth, move, value, alpha, beta)"
    else:
        fits = len(names) == 4 or (len(names) == 3 and names[2] != "choice")
        forms = "(s, depth, target) or (s, depth, choice, target); an ordering goes with --order"
    if not fits:
        raise InputError(f"{switch.name} takes ({', '.join(names)}), but must take {forms}")
