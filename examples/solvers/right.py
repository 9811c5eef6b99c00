lambda b:sum(all(c<"N"or(i%8-j%8)**2+(i//8-j//8)**2 not in(0,5)for j,c in enumerate(b))for i in range(64))
