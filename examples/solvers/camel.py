lambda k,w,h:sum(all(abs((x-a)*(y-b))!=3 and(x,y)!=(a,b)for a,b in k)for x in range(w)for y in range(h))
