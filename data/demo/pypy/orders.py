"""Processes some orders. The loop that iterates most is not where the time goes."""


def unique_customers(orders):
    seen = []
    for customer, _ in orders:
        if customer not in seen:
            seen.append(customer)
    return seen


def checksum(orders):
    state = 1
    for _ in range(160):
        for _, amount in orders:
            state = (state * 6364136223846793005 + amount) % 1000000007
    return state


def history(orders):
    entries = []
    for _ in range(2):
        for customer, amount in orders:
            entries.append({"customer": customer, "amount": amount})
    return entries


def total(orders):
    result = 0
    for _ in range(400):
        for _, amount in orders:
            result += amount
    return result


ORDERS = [(i * 7919 % 40009, i % 100) for i in range(50000)]
print(len(unique_customers(ORDERS)), checksum(ORDERS), len(history(ORDERS)), total(ORDERS))
