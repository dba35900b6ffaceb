// An amount of money, in words.
fn sum_of(amount) { if amount == 1 { `@trade.sum.one` } else { `@trade.sum.many` } }

// Whether something is for sale, with its seller there to take the money.
fn is_on_sale(object) { object.price > 0 && at(object.seller, object) }

fn pay(payer, payee, amount) {
    payer.money -= amount;
    payee.money += amount;
}
