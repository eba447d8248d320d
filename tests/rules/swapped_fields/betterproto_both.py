from beta.store import Order


def crossed(row: dict[str, str]) -> Order:
    return Order(
        id=row["email"],  # E: swapped-fields
        email=row["id"],
    )


def straight(row: dict[str, str]) -> Order:
    return Order(id=row["id"], email=row["email"])
