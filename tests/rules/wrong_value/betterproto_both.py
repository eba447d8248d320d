from beta.store import Bank, Card, Color, Order


class Virtual(Card):
    pass


def values(order: Order, tip: int | None) -> None:
    order.count = "1"  # E(check): wrong-value
    order.backup = Bank()  # E(check): wrong-value
    order.color = "RED"  # E(check): wrong-value
    order.tags.append(1)  # E(check): wrong-value
    print(Order(backup={"number": "1"}))  # E(check): wrong-value
    print(Order(count=5_000_000_000))  # E: wrong-value
    order.backup, order.tip, order.limit = Card(), tip, 1
    order.tags += ["a"]
    order.cards["a"] = Virtual()
    print(Order(backup=Virtual(), tip=None, color=Color.RED, tags=["a"], limit=3))


class Draft:
    number: dict[str, int]

    def card(self) -> Card:
        self.number = str(self.number)  # type: ignore[assignment]
        return Card(number=self.number)
