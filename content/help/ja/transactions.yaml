discard:
  summary: MULTI 以降にキューに入れたコマンドを捨てます。
  about: キーの監視も解除します。
  returns: '`OK`。'
exec:
  summary: MULTI 以降のコマンドを、ほかのクライアントを割り込ませずに実行します。
  about: ロールバックはありません。実行中に 1 つが失敗しても、ほかのコマンドは反映されます。キューに入れる時点で拒否されたコマンドがあると、全体が中止されます。
  returns: 各コマンドの応答。監視中のキーが変更されていたら nil。
multi:
  summary: トランザクションを開始します。コマンドは EXEC までキューに入ります。
  about: '`EXEC` の前には応答を見られません。値を見て処理を決めたいときは、`WATCH` かスクリプトを使います。'
  returns: '`OK`。'
unwatch:
  summary: キーの監視を解除します。
  about: '`EXEC` と `DISCARD` でも解除されます。'
  returns: '`OK`。'
watch:
  summary: キーが先に変更されたら、次の EXEC が何もしないようにします。
  about: ロックは取りません。監視し、読んで、判断してから、`MULTI` と `EXEC` を実行します。nil が返ったら最初からやり直します。
  returns: '`OK`。'
