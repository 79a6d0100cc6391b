def report(label: str, figure: float, most: float, unit: str) -> bool:
    is_met = figure <= most
    print(f"{label}: {figure:.2f} {unit} (at most {most}){'' if is_met else ' MISSED'}", flush=True)
    return is_met
