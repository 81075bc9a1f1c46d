z = vector(normals(1000000))

def run():
    h = ones(1000000)
    for t in range(1, 1000000):
        h[t] = 0.1 + (0.1 * z[t-1]**2 + 0.8) * h[t-1]
    return [sum(h)]
