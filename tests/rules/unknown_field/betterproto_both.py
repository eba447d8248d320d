from beta.store import Order, StoreStub


def attributes(order: Order) -> None:
    print(order.phoneNumber)  # E(check): unknown-field
    print(order.payment)  # E(check): unknown-field
    print(order.lines[0].name)  # E(check): unknown-field
    print(Order(giftcode="a"))  # E(check): unknown-field
    print(Order.Line)  # E(check): unknown-field
    print(Order.FromString(b"").idd)  # E(check): unknown-field
    print(order.from_, order.at.year, order.to_dict(), Order("a", count=1))


def stashed(order: Order) -> None:
    order.received = 1
    print(order.received)


class Tracked(Order):
    retries = 0

    def start(self) -> None:
        self.started = True


def subclass(order: Tracked, stub: StoreStub) -> None:
    print(order.retries, order.started, order.id, order.start())
    print(order.startd)  # E(check): unknown-field
