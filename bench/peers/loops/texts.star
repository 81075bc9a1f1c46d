lines = ["  Name %d, City %d , %d.5" % (i, i % 50, i) for i in range(100000)]

def run():
    kept = []
    for line in lines:
        name, city, amount = [part.strip() for part in line.split(",")]
        if name.startswith("Name") and "4" in city:
            kept.append(f"{name.upper()}:{city.replace(' ', '_')} {float(amount):,.2f}")
    return [len(kept), len("\n".join(kept)), kept[-1].find(",")]
