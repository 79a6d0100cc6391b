EXAMPLES = {
    "join_seats": [lambda t: (t.gm, {"player": t.joins("Sacha").id, "former": t.joins("Noé").id})],
}
