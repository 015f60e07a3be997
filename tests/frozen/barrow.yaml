monsters:
  - name: Ghoul
    hd: 2*
    resolve score: 14
  - name: Wight
    hd: 3*
  - name: Vampire
    hd: 7**
    resolve score: 8
