"""Words that mean the same on every site."""

# Words that make a sentence a question, and that the answer has no reason to hold.
FILLERS = (
    "a about actually am an and any anybody anyone anything appreciate are as at be because been "
    "being but by can could did didnt do does doesnt dont for from had has have he hello her hey "
    "hi his how however i if im in into is isnt it its ive kindly ll m maybe me my of on or our "
    "please possible s she should so somebody someone t tell than thanks that the their them then "
    "there these they this those to us ve very want was way we were what when where whether which "
    "who why will with wondering would you your"
)
# Words that frame a question more often than they name its subject.
VAGUE = (
    "able again all already also although always another between come correctly currently "
    "difference else even everything exactly get give go happen help instead just keep kind know "
    "let like look make many "
    "may mean might much must need now one properly really say see seem some something "
    "still sure take thing think three try two unable understand use work yet cant cannot havent "
    "theres wont support find information assistance"
)
UNSPACED_FILLERS = (
    "请问 你好 您好 谢谢 怎么样 怎么办 怎么 怎样 咋 如何 为什么 为啥 什么 啥 "
    "哪里 哪儿 哪些 哪个 哪 是否 是不是 能不能 可不可以 有没有 可以 能否 多少 多久 一下 "
    "一个 这个 那个 应该 需要 想要 不想 要用 帮我 麻烦 知道 我们 你们 我想 我要 "
    "想 我 你 吗 呢 吧 啊 呀 的 了 是 谁 どう ですか ますか 어떻게"
)
PARTICLES = frozenset("给个在把和与有能要用会做到里这那就都还也请被对从得地么下上中")
# What the title of a list of changes has, or the menu's group of such lists.
CHANGE_LOGS = (
    "changelog",
    "change log",
    "change history",
    "document history",
    "release notes",
    "what's new",
    "what’s new",
    "更新日志",
    "更新记录",
    "发布说明",
    "版本历史",
)
# What customers say and what manuals say, whatever the product.
SYNONYMS = (
    "max,maximum,limit,upper limit,quota;min,minimum,lower limit;"
    "delete,remove;price,pricing,cost,fee,charge;"
    "change,modify,edit,alter;disable,turn off,deactivate;enable,turn on,activate;"
    "login,log in,sign in;logout,log out,sign out;register,sign up;folder,directory;"
    "picture,image,photo;config,configuration;db,database;app,application;buy,purchase;"
    "kill,terminate;upgrade,update;install,set up;allow,permit;"
    "多少钱,价格,费用,收费,计费,定价;删除,删掉,移除;修改,更改,改,变更,编辑;更换,换,切换;"
    "登录,登陆,登入;退出,登出;账号,帐号,账户,帐户;创建,新建,建立;添加,新增,增加;"
    "开启,启用,打开,开通;关闭,禁用,停用,关掉;设置,配置,设定;上限,最多,最大,限制,限额,配额;"
    "最少,最小,至少;报错,错误,出错,异常;无法,不能,不了,不上,失败;文件夹,目录;图片,图像,照片;"
    "查看,查询;退款,退钱,退费;付款,支付,付费,付钱;购买,买;续费,续订,续期;到期,过期;"
    "发票,开票;忘了,忘记,遗忘;找回,恢复,还原;密码,口令;搜索,查找;升级,更新;解绑,解除绑定;"
    "手机号,手机号码,电话;邮箱,邮件;区别,差异,不同,对比;硬盘,磁盘;示例,例子,样例;分享,共享"
)
# Words that are not the same, though a manual often says one where a customer says another.
RELATED = (
    "fast,faster,quick,slow,speed,performance;delete,erase,drop,discard,clear;"
    "stop,cancel,abort,interrupt,terminate;disconnect,terminate,close;start,launch,begin;"
    "create,add,generate;show,display,view;hide,hidden,invisible;copy,duplicate,clone;"
    "move,transfer,migrate;merge,combine,join,concatenate;save,store,persist;"
    "undo,revert,restore,recover,roll back;replace,swap,switch;fetch,retrieve,return;"
    "check,verify,validate;error,failure,exception;fix,resolve,troubleshoot;"
    "stuck,hang,freeze;reject,refuse,deny,decline;block,prevent,restrict;"
    "permission,privilege;safe,secure,security;big,bigger,large,larger,huge;"
    "small,smaller,tiny;old,older,previous,earlier;newest,latest,recent;"
    "empty,blank;idle,inactive;expire,expiry,timeout;website,site;customer,client;"
    "email,mail;contact,reach;computer,machine,laptop,host;setting,option,preference;argument,parameter;"
    "sort,order;search,lookup;alert,notification;invoice,bill,receipt;discount,coupon,voucher;"
    "price,how much is,how much are,how much does;"
    "ship,delivery;refund,money back;licence,license;colour,color;centre,center;temp,tmp,temporary;"
    "repo,repository;env,environment;auth,authentication;docs,documentation;"
    "regex,regular expression;"
    "去掉,删除,去除,隐藏;显示,展示;对话框,弹窗,弹框,模态框;文字,文本;挡住,遮挡,覆盖;"
    "滚动,滑动,划;点击,单击,按下;上面,顶部,上方;下面,底部,底下,下方;大小,尺寸;"
    "筛选,过滤;复制,拷贝;保存,存储;停止,终止,中止;取消,撤销;启动,运行;"
    "检查,校验,验证;卡住,卡顿,无响应;速度,性能;提醒,通知,提示;金额,价格;快递,物流,配送;"
    "电脑,计算机,主机;开机,启动;填写,输入,填;默认,缺省;参数,选项,属性"
)
