words = ["w%d" % int(5000 * p * p) for p in uniforms(1000000, 7)]

def run():
    seen = {}
    for word in words:
        seen[word] = seen.get(word, 0) + 1
    ranked = sorted(seen.items(), key=lambda pair: (-pair[1], pair[0]))
    return [len(seen), ranked[0][1], int(ranked[100][0][1:])]
