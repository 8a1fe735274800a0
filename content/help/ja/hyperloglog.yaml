pfadd:
  summary: HyperLogLog に要素を加えて数えます。
  about: 要素そのものは保存しないので、サイズは最大でも約 12 KB です。要素の列挙はできません。
  returns: 推定値が変わった可能性があれば 1、なければ 0。
pfcount:
  summary: 追加した要素の種類数を推定します。
  about: 標準的な誤差は 0.81% です。複数のキーを渡すと和集合を推定しますが、1 つのときよりずっと重くなります。
  returns: 推定値。
pfdebug:
  summary: HyperLogLog の内部を表示します。Redis 自身のテスト用です。
pfmerge:
  summary: 複数の HyperLogLog を、和集合を数える 1 つにまとめます。
  about: 保存先がすでに数えていた分も残ります。
  returns: '`OK`。'
pfselftest:
  summary: Redis 自身の HyperLogLog のテストを実行します。
