hdel:
  summary: ハッシュからフィールドを削除します。
  about: 最後のフィールドがなくなると、ハッシュ自体が削除されます。
  returns: 削除した個数。
hexists:
  summary: ハッシュにフィールドがあるかを返します。
  returns: 1 か 0。
hexpire:
  summary: ハッシュのフィールドに TTL を秒単位で設定します。
  about: フィールドは個別に期限切れになり、`HSET` で上書きすると有効期限は消えます。`NX` は期限のないフィールドだけ、`XX` は期限のあるフィールドだけに働き、`GT` は延長だけ、`LT` は短縮だけを行います。
  returns: フィールドごとに、設定したら 1、条件を満たさなければ 0、すぐに削除したら 2、フィールドがなければ -2。
hexpireat:
  summary: ハッシュのフィールドの有効期限を Unix 時刻（秒）で設定します。
  about: 過去の時刻を指定すると、すぐに削除されます。
  returns: フィールドごとに、`HEXPIRE` と同じ数値。
hexpiretime:
  summary: ハッシュのフィールドの有効期限を Unix 時刻（秒）で返します。
  returns: フィールドごとの時刻。有効期限がなければ -1、フィールドがなければ -2。
hget:
  summary: ハッシュのフィールドを 1 つ読み出します。
  returns: 値。フィールドかキーがなければ nil。
hgetall:
  summary: ハッシュのフィールドと値をすべて読み出します。
  about: 応答はハッシュと同じ大きさになります。大きなハッシュでは、`HMGET` でフィールドを指定するか、`HSCAN` で少しずつ読んでください。
  returns: フィールドと値を交互に並べたもの。順序は不定です。
hgetdel:
  summary: ハッシュのフィールドを読み出して削除します。
  returns: フィールドごとの値か nil。
hgetex:
  summary: ハッシュのフィールドを読み出し、その TTL を変更します。
  returns: フィールドごとの値か nil。
hincrby:
  summary: フィールドの整数に、指定した整数を足します。
  about: フィールドがなければ 0 として扱います。負の数も指定できます。
  returns: 変更後の値。
hincrbyfloat:
  summary: フィールドの数値に小数を足します。
  returns: 変更後の値（文字列）。
hkeys:
  summary: ハッシュのフィールドを列挙します。
  returns: フィールドの一覧。順序は不定です。
hlen:
  summary: ハッシュのフィールドを数えます。
  returns: 個数。キーがなければ 0。
hmget:
  summary: ハッシュの複数のフィールドを読み出します。
  returns: 指定した順に、フィールドごとの値。ないものは nil。
hmset:
  summary: ハッシュに複数のフィールドを保存します。今は HSET でも同じことができます。
  returns: '`OK`。'
hpersist:
  summary: ハッシュのフィールドから TTL を取り除きます。
  returns: フィールドごとに、有効期限を取り除いたら 1、もともとなければ -1、フィールドがなければ -2。
hpexpire:
  summary: ハッシュのフィールドに TTL をミリ秒単位で設定します。
  returns: フィールドごとに、`HEXPIRE` と同じ数値。
hpexpireat:
  summary: ハッシュのフィールドの有効期限を Unix 時刻（ミリ秒）で設定します。
  returns: フィールドごとに、`HEXPIRE` と同じ数値。
hpexpiretime:
  summary: ハッシュのフィールドの有効期限を Unix 時刻（ミリ秒）で返します。
  returns: フィールドごとの時刻。有効期限がなければ -1、フィールドがなければ -2。
hpttl:
  summary: ハッシュのフィールドの残り時間をミリ秒で返します。
  returns: フィールドごとの残り時間。有効期限がなければ -1、フィールドがなければ -2。
hrandfield:
  summary: ハッシュのフィールドをランダムに選びます。
  about: 個数が正なら重複なしで選びます。負ならちょうどその数だけ選び、重複することがあります。
  returns: フィールド。個数を指定すると、その配列。
hscan:
  summary: ハッシュのフィールドを 1 ページずつ走査します。
  about: カーソル 0 から始め、返ってきたカーソルを渡す操作を、0 が返るまで繰り返します。小さなハッシュは、`COUNT` に関係なく 1 ページで返ります。
  returns: 次のカーソルと、1 ページ分のフィールドと値。
hset:
  summary: ハッシュにフィールドを保存します。
  about: キーがなければハッシュを作ります。ほかのフィールドとキーの TTL は変わりません。
  returns: 新しく追加したフィールドの数。上書きしたものは数えません。
hsetex:
  summary: ハッシュにフィールドを TTL 付きで保存します。
  about: '`FNX` はどのフィールドも存在しないときだけ、`FXX` はすべて存在するときだけ保存します。'
  returns: 保存したら 1、しなければ 0。
hsetnx:
  summary: ハッシュにそのフィールドがないときだけ保存します。
  returns: 保存したら 1、しなければ 0。
hstrlen:
  summary: フィールドの値のバイト数を返します。
  returns: 長さ。フィールドがなければ 0。
httl:
  summary: ハッシュのフィールドの残り時間を秒で返します。
  returns: フィールドごとの残り時間。有効期限がなければ -1、フィールドがなければ -2。
hvals:
  summary: ハッシュの値を列挙します。
  returns: 値の一覧。順序は不定です。
