"""What the benchmarks that have targets share: their command line, and how they report."""

import argparse


def is_short_run(description: str) -> bool:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--short", action="store_true", help="a quick run, with rough figures")
    return bool(parser.parse_args().short)


def report(label: str, figure: float, most: float, unit: str) -> bool:
    is_met = figure <= most
    print(f"{label}: {figure:.2f} {unit} (at most {most}){'' if is_met else ' MISSED'}", flush=True)
    return is_met
