psubscribe:
  summary: パターンに一致するすべてのチャンネルを購読します。
  about: 配信のたびにすべてのパターンと照合するので、パターンが多いと `PUBLISH` が遅くなります。
  returns: パターンごとの確認と、その後に届くメッセージ。
publish:
  summary: チャンネルの購読者にメッセージを配信します。
  about: メッセージは保存されません。その瞬間に購読していないクライアントには、あとからも届きません。残したいならストリームを使います。
  returns: メッセージを受け取った購読の数。
pubsub:
  summary: チャンネルとその購読者を調べます。
pubsub|channels:
  summary: 購読者がいるチャンネルを列挙します。
  about: パターンの購読者は数えません。
  returns: チャンネルの一覧。
pubsub|help:
  summary: PUBSUB のサブコマンドを列挙します。
pubsub|numpat:
  summary: 購読されているパターンの種類を数えます。
  returns: 個数。
pubsub|numsub:
  summary: チャンネルの購読者を数えます。
  returns: チャンネルと購読者数を交互に並べたもの。
pubsub|shardchannels:
  summary: 購読者がいるシャードチャンネルを列挙します。
  returns: チャンネルの一覧。
pubsub|shardnumsub:
  summary: シャードチャンネルの購読者を数えます。
  returns: チャンネルと購読者数を交互に並べたもの。
punsubscribe:
  summary: 指定したパターン、またはすべてのパターンの購読をやめます。
  returns: パターンごとの確認。
spublish:
  summary: シャードチャンネルにメッセージを配信します。
  about: クラスターでは、そのチャンネルのスロットを担当するサーバーにだけ届きます。シャードチャンネルは通常のチャンネルとは別物です。
  returns: 受け取ったクライアントの数。
ssubscribe:
  summary: シャードチャンネルを購読します。
  returns: チャンネルごとの確認と、その後に届くメッセージ。
subscribe:
  summary: チャンネルを購読します。
  about: 届くのは、これ以降に配信されたメッセージだけです。RESP2 の接続は購読の開始と解除のほかはほとんどできなくなるので、配信は別のクライアントから行います。
  returns: チャンネルごとの確認と、その後に届くメッセージ。
sunsubscribe:
  summary: 指定した、またはすべてのシャードチャンネルの購読をやめます。
  returns: チャンネルごとの確認。
unsubscribe:
  summary: 指定したチャンネル、またはすべてのチャンネルの購読をやめます。
  returns: チャンネルごとの確認。
