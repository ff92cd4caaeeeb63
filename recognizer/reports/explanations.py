"""How each model works, in a few sentences and one formula (LaTeX)."""

EXPLANATIONS = {
    "template_knn": (
        "A template is the mean image of a class. The model measures how much an image x overlaps "
        "each template t, and knows nothing else about it. It then finds the k stored prototypes "
        "with the most similar overlaps, and they vote.",
        r"f_c(x) = \frac{x \cdot t_c}{\lVert x \rVert \, \lVert t_c \rVert}",
    ),
    "knn": (
        "A histogram of oriented gradients (HOG), h, says which way the edges run in each part of "
        "the image. The model finds the k stored prototypes p whose histograms are nearest, and "
        "they vote. Prototypes are cluster centres, so no training sample is kept.",
        r"d(x, p) = \lVert h(x) - p \rVert",
    ),
    "logistic": (
        "Each class has one weight per feature. The weighted sums become probabilities through "
        "the softmax function. It is tiny and fast, but can only draw flat borders between "
        "classes.",
        r"P(c \mid x) = \frac{e^{w_c \cdot x + b_c}}{\sum_j e^{w_j \cdot x + b_j}}",
    ),
    "forest": (
        "Each of T decision trees asks a chain of yes-or-no questions about single features. Each "
        "tree grew on a different random draw of the samples and features, so their mistakes "
        "differ, and their mean is better than any one of them.",
        r"P(c \mid x) = \frac{1}{T} \sum_{t=1}^{T} P_t(c \mid x)",
    ),
    "svm": (
        "For each pair of classes, a support vector machine finds the border with the widest "
        "margin. The border is a weighted sum of bell curves around the support vectors s, the "
        "hardest cases, so it can bend.",
        r"f(x) = \sum_i \alpha_i y_i \, e^{-\gamma \lVert x - s_i \rVert^2} + b",
    ),
    "mlp": (
        "A multilayer perceptron is the plainest neural network. Each layer takes weighted sums of "
        "all of the layer before, and sets the negative ones to zero. It does not know which "
        "inputs are neighbours in the image.",
        r"h_{l+1} = \max(0,\; W_l h_l + b_l)",
    ),
    "cnn": (
        "A convolutional network slides small learned filters K over the image, so a pattern "
        "learned in one place is known everywhere. Early layers find edges, and later ones "
        "combine them into parts and shapes.",
        r"y_{i,j,o} = \sigma\Big(\sum_{u,v,c} K_{u,v,c,o} \; x_{i+u,\,j+v,\,c}\Big)",
    ),
    "mobilenet": (
        "A convolutional network whose convolutions are split in two: D filters each channel "
        "alone, then P mixes the channels. With 3 × 3 filters, a layer takes about an eighth of "
        "the arithmetic.",
        r"y_{i,j,o} = \sigma\Big(\sum_c P_{c,o} \; \sigma\big((D_c * x_c)_{i,j}\big)\Big)",
    ),
    "transformer": (
        "It reads the pen's moves in order, and never sees an image. Through attention, each run "
        "of three moves asks a query Q, and gathers the values V of the runs whose keys K answer "
        "it best, however far apart they were drawn.",
        r"Y = \operatorname{softmax}\big(Q K^\top / \sqrt{d}\big) \, V",
    ),
    "vote": (
        "The vote is a weighted mean of the models' probabilities. The weights w, and a "
        "temperature T that makes the confidence truthful, were fitted on validation data. A "
        "model that adds nothing to the others gets almost no weight. Where it did clearly better "
        "there, as for doodles, the mean is geometric: it multiplies the P to the power of w.",
        r"P(c \mid x) \propto \Big(\sum_m w_m P_m(c \mid x)\Big)^{1/T}",
    ),
}
