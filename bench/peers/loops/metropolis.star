z = vector(normals(1000000))
u = vector(uniforms(1000000, 2024))

def run():
    x = 0.0
    s = 0.0
    for i in range(1000000):
        y = x + z[i]
        if log(u[i]) < (x*x - y*y) / 2:
            x = y
        s += x*x
    return [s / 1e6]
