copy:
  summary: キーの値を別のキーにコピーします。
  about: TTL もコピーされます。コピー先がすでにある場合、`REPLACE` を付けない限り上書きしません。
  returns: コピーしたら 1、しなければ 0。
del:
  summary: キーを削除します。
  about: すべての要素を解放してから応答するので、巨大な値を削除すると全クライアントが待たされます。`UNLINK` ならバックグラウンドで解放します。渡せるのはキー名で、パターンは使えません。
  returns: 削除したキーの数。
dump:
  summary: キーの値を、RESTORE で読めるバイト列にします。
  about: 末尾にはバージョンとチェックサムが付きます。TTL は含まれません。
  returns: バイト列。キーがなければ nil。
exists:
  summary: 指定したキーのうち、存在するものを数えます。
  returns: 個数。同じキーを 2 回指定すると 2 回数えます。
expire:
  summary: キーに TTL を秒単位で設定します。
  about: 値を変更しても（`INCR`、`HSET`）有効期限は残りますが、置き換えると（`SET`）消えます。`NX` は期限のないキーだけ、`XX` は期限のあるキーだけに働き、`GT` は延長だけ、`LT` は短縮だけを行います。0 以下を指定するとキーを削除します。
  returns: 設定したら 1。キーがないか、条件を満たさなければ 0。
expireat:
  summary: キーの有効期限を Unix 時刻（秒）で設定します。
  about: 過去の時刻を指定すると、キーはすぐに削除されます。
  returns: 設定したら 1、しなければ 0。
expiretime:
  summary: キーの有効期限を Unix 時刻（秒）で返します。
  returns: 時刻。有効期限がなければ -1、キーがなければ -2。
keys:
  summary: パターンに一致するキーをすべて列挙します。
  about: 一致するキーがどれだけ少なくてもデータベースの全キーを調べ、その間ほかのクライアントは待たされます。稼働中のサーバーでは `SCAN` を使ってください。パターンの `*` は任意の文字列、`?` は 1 バイト、`[ab]` はどれか 1 つに一致します。
  returns: キーの一覧。順序は不定です。
migrate:
  summary: キーを別のサーバーに移します。
move:
  summary: キーを別のデータベースに移します。
  returns: 移したら 1。移動元にないか、移動先にすでにあれば 0。
object:
  summary: キーの格納方法や使われ方を調べます。
object|encoding:
  summary: キーの値を格納しているデータ構造の名前を返します。
  about: 小さな値は詰めて格納されます（`listpack`、`intset`、`embstr`、`int`）。しきい値を超えると、そのサイズでより速い構造（`hashtable`、`skiplist`、`quicklist`、`raw`）に変換されます。
  returns: 名前。キーがなければ nil。
object|freq:
  summary: キーの使用頻度を表すカウンターを返します。
  about: '`maxmemory-policy` が LFU のときだけ記録されます。大きくなるほど増えにくく、上限は 255 で、時間とともに減ります。'
  returns: カウンターの値。
object|help:
  summary: OBJECT のサブコマンドを列挙します。
object|idletime:
  summary: キーが最後に使われてからの秒数を返します。
  about: LRU の追い出しはこの値を比べます。この問い合わせは使用に数えません。
  returns: 秒数。キーがなければ nil。
object|refcount:
  summary: Redis が持っている値への参照を数えます。
  returns: 個数。キーがなければ nil。
persist:
  summary: キーの TTL を取り除きます。
  returns: 有効期限を取り除いたら 1、そうでなければ 0。
pexpire:
  summary: キーに TTL をミリ秒単位で設定します。
  about: オプションは `EXPIRE` と同じです。
  returns: 設定したら 1、しなければ 0。
pexpireat:
  summary: キーの有効期限を Unix 時刻（ミリ秒）で設定します。
  returns: 設定したら 1、しなければ 0。
pexpiretime:
  summary: キーの有効期限を Unix 時刻（ミリ秒）で返します。
  returns: 時刻。有効期限がなければ -1、キーがなければ -2。
pttl:
  summary: キーの残り時間をミリ秒で返します。
  returns: 残り時間。有効期限がなければ -1、キーがなければ -2。
randomkey:
  summary: キーをランダムに 1 つ選びます。
  returns: キー。データベースが空なら nil。
rename:
  summary: キーの名前を変えます。
  about: TTL も引き継がれます。新しい名前のキーがすでにあれば削除されるので、別の名前で作っておいた値に一瞬で差し替えられます。
  returns: '`OK`。キーがなければエラー。'
renamenx:
  summary: 新しい名前が未使用のときだけ、キーの名前を変えます。
  returns: 名前を変えたら 1、変えなければ 0。
restore:
  summary: DUMP が返したバイト列からキーを作ります。
  about: TTL はミリ秒単位で、0 は期限なしです。
  returns: '`OK`。キーがすでにあるか、バイト列が壊れていればエラー。'
scan:
  summary: データベースのキーを 1 ページずつ走査します。
  about: カーソル 0 から始め、返ってきたカーソルを渡す操作を、0 が返るまで繰り返します。走査の間ずっと存在するキーは必ず 1 回は返り、2 回返ることもあります。`COUNT` は調べる量です。`MATCH` はあとから絞り込むので、ページが空でも終わりとは限りません。
  returns: 次のカーソルと、1 ページ分のキー。
sort:
  summary: リスト、セット、ソート済みセットの要素をソートします。
  about: '`ALPHA` を付けない限り、数値としてソートします。`BY` は別のキーの値で並べ、`GET` は別のキーの値を返します。どちらも `*` が要素に置き換わります。ソートは毎回やり直しですが、ソート済みセットなら常に順序を保っています。'
  returns: 要素の一覧。`STORE` を付けると、保存した個数。
sort_ro:
  summary: SORT と同じようにソートしますが、結果は保存できません。
  returns: 要素の一覧。
touch:
  summary: 値を読まずに、キーを今使ったことにします。
  about: LRU で追い出される順番が後ろになります。
  returns: 存在したキーの数。
ttl:
  summary: キーの残り時間を秒で返します。
  returns: 残り時間。有効期限がなければ -1、キーがなければ -2。
type:
  summary: キーの値の型を返します。
  returns: '`string`、`list`、`hash`、`set`、`zset`、`stream` のいずれか。キーがなければ `none`。'
unlink:
  summary: キーを削除し、大きな値はバックグラウンドで解放します。
  about: キーは `DEL` と同じくすぐに消えますが、要素の解放でクライアントを待たせません。
  returns: 削除したキーの数。
wait:
  summary: このクライアントの書き込みがレプリカに届くまで待ちます。
waitaof:
  summary: このクライアントの書き込みが AOF（追記専用ファイル）に保存されるまで待ちます。
