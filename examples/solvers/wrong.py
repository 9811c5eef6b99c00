lambda b:sum(all(b[i+d]<"N"for d in(0,6,10,15,17,-6,-10,-15,-17)if 0<=i+d<64)for i in range(64))
