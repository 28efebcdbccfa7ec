//! The kinds of problem, in the order in which `lint/explanations` explains them.

macro_rules! problem_codes {
    ($($variant:ident = $name:literal,)*) => {
        /// A kind of problem. Those that the official Wollok has keep its names, spelling included.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum ProblemCode {
            $($variant,)*
        }

        impl ProblemCode {
            /// Only tests list them, so that the compiler still notices a code that nothing reports.
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// What reports show and `wlk explain` takes, such as `missingReference`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

problem_codes! {
    // Syntax
    MalformedEntity = "malformedEntity",
    MalformedMember = "malformedMember",
    MalformedSentence = "malformedSentence",
    MalformedMessageSend = "malformedMessageSend",
    IndexInBrackets = "indexInBrackets",
    IncrementOperator = "incrementOperator",
    ClosureAfterParentheses = "closureAfterParentheses",
    DeclarationWithoutEquals = "declarationWithoutEquals",

    // Project
    UnreadableFile = "unreadableFile",
    SavedAsText = "savedAsText",
    MalformedPackageJson = "malformedPackageJson",

    // References
    MissingReference = "missingReference",
    ShouldReferenceToObjects = "shouldReferenceToObjects",
    MissingParentheses = "missingParentheses",
    ClassUsedAsObject = "classUsedAsObject",
    NotAClass = "notAClass",
    ShouldNotUseSelf = "shouldNotUseSelf",
    SelfOutsideAnObject = "selfOutsideAnObject",
    ShouldNotUseVoidSingleton = "shouldNotUseVoidSingleton",
    ShouldUseSelfAndNotSingletonReference = "shouldUseSelfAndNotSingletonReference",

    // Files
    ShouldNotUseSpecialCharactersInName = "shouldNotUseSpecialCharactersInName",
    ShouldMatchFileExtension = "shouldMatchFileExtension",
    ShouldNotImportSameFile = "shouldNotImportSameFile",
    ShouldNotImportMoreThanOnce = "shouldNotImportMoreThanOnce",
    AmbiguousImport = "ambiguousImport",
    TakenFromClassroom = "takenFromClassroom",
    ShouldNotDuplicateEntities = "shouldNotDuplicateEntities",

    // Naming
    NameShouldBeginWithUppercase = "nameShouldBeginWithUppercase",
    NameShouldBeginWithLowercase = "nameShouldBeginWithLowercase",
    NameShouldNotBeKeyword = "nameShouldNotBeKeyword",
    ShouldNotUseReservedWords = "shouldNotUseReservedWords",
    InlineSingletonShouldBeAnonymous = "inlineSingletonShouldBeAnonymous",
    TopLevelSingletonShouldHaveAName = "topLevelSingletonShouldHaveAName",

    // Duplicates
    ShouldNotDuplicateGlobalDefinitions = "shouldNotDuplicateGlobalDefinitions",
    ShouldNotDuplicatePackageName = "shouldNotDuplicatePackageName",
    ShouldNotDuplicateFields = "shouldNotDuplicateFields",
    ShouldNotDuplicateVariablesInLinearization = "shouldNotDuplicateVariablesInLinearization",
    MethodShouldHaveDifferentSignature = "methodShouldHaveDifferentSignature",
    ParameterShouldNotDuplicateExistingVariable = "parameterShouldNotDuplicateExistingVariable",
    ShouldNotDuplicateLocalVariables = "shouldNotDuplicateLocalVariables",

    // Hierarchy
    ShouldNotHaveLoopInHierarchy = "shouldNotHaveLoopInHierarchy",
    HierarchyTooDeep = "hierarchyTooDeep",
    ShouldOnlyInheritFromMixin = "shouldOnlyInheritFromMixin",
    ShouldNotDefineMoreThanOneSuperclass = "shouldNotDefineMoreThanOneSuperclass",
    SuperclassShouldBeLastInLinearization = "superclassShouldBeLastInLinearization",
    ShouldImplementInheritedAbstractMethods = "shouldImplementInheritedAbstractMethods",
    ShouldImplementAllMethodsInHierarchy = "shouldImplementAllMethodsInHierarchy",
    ShouldHaveBody = "shouldHaveBody",
    ShouldNotDefineNativeMethodsOnUnnamedSingleton = "shouldNotDefineNativeMethodsOnUnnamedSingleton",

    // Overriding
    ShouldUseOverrideKeyword = "shouldUseOverrideKeyword",
    ShouldNotUseOverride = "shouldNotUseOverride",
    OverridingMethodShouldHaveABody = "overridingMethodShouldHaveABody",
    ShouldNotRedefineIdentity = "shouldNotRedefineIdentity",
    ShouldNotOnlyCallToSuper = "shouldNotOnlyCallToSuper",
    ShouldUseSuperOnlyOnOverridingMethod = "shouldUseSuperOnlyOnOverridingMethod",

    // Instantiation
    UnnamedArgument = "unnamedArgument",
    NamedArgumentShouldExist = "namedArgumentShouldExist",
    NamedArgumentShouldNotAppearMoreThanOnce = "namedArgumentShouldNotAppearMoreThanOnce",
    LinearizationShouldNotRepeatNamedArguments = "linearizationShouldNotRepeatNamedArguments",
    ShouldNotInstantiateAbstractClass = "shouldNotInstantiateAbstractClass",
    ShouldPassValuesToAllAttributes = "shouldPassValuesToAllAttributes",
    ShouldInitializeSingletonAttribute = "shouldInitializeSingletonAttribute",
    ShouldInitializeInheritedAttributes = "shouldInitializeInheritedAttributes",

    // Variables
    ShouldNotDefineGlobalMutableVariables = "shouldNotDefineGlobalMutableVariables",
    ShouldInitializeGlobalReference = "shouldInitializeGlobalReference",
    ShouldInitializeConst = "shouldInitializeConst",
    ShouldNotReassignConst = "shouldNotReassignConst",
    ShouldNotAssignToItself = "shouldNotAssignToItself",
    ShouldNotAssignToItselfInDeclaration = "shouldNotAssignToItselfInDeclaration",
    LocalUsedTooEarly = "localUsedTooEarly",
    ShouldNotAssignValueInLoop = "shouldNotAssignValueInLoop",
    ShouldNotDefineUnusedVariables = "shouldNotDefineUnusedVariables",
    ShouldDefineConstInsteadOfVar = "shouldDefineConstInsteadOfVar",

    // Messages
    MethodShouldExist = "methodShouldExist",
    UnknownMessage = "unknownMessage",
    ShouldNotUseVoidMethodAsValue = "shouldNotUseVoidMethodAsValue",
    VoidUsedAsValue = "voidUsedAsValue",
    OnlyLastParameterCanBeVarArg = "onlyLastParameterCanBeVarArg",

    // Conditions
    ShouldUseBooleanValueInIfCondition = "shouldUseBooleanValueInIfCondition",
    ShouldUseBooleanValueInLogicOperation = "shouldUseBooleanValueInLogicOperation",
    CodeShouldBeReachable = "codeShouldBeReachable",
    ShouldNotDefineUnnecesaryIf = "shouldNotDefineUnnecesaryIf",
    ShouldNotDefineUnnecessaryCondition = "shouldNotDefineUnnecessaryCondition",
    ShouldUseConditionalExpression = "shouldUseConditionalExpression",
    ShouldNotCompareAgainstBooleanLiterals = "shouldNotCompareAgainstBooleanLiterals",
    ShouldNotCompareEqualityOfSingleton = "shouldNotCompareEqualityOfSingleton",

    // Returns
    ShouldReturnAValueOnAllFlows = "shouldReturnAValueOnAllFlows",
    ShouldMatchSuperclassReturnValue = "shouldMatchSuperclassReturnValue",
    GetterMethodShouldReturnAValue = "getterMethodShouldReturnAValue",
    PossiblyReturningBlock = "possiblyReturningBlock",

    // Results
    MissingReturn = "missingReturn",
    DiscardedResult = "discardedResult",
    ElseWithCondition = "elseWithCondition",

    // Slips
    ReversedAssignment = "reversedAssignment",

    // Exceptions
    ShouldHaveCatchOrAlways = "shouldHaveCatchOrAlways",
    ShouldCatchUsingExceptionHierarchy = "shouldCatchUsingExceptionHierarchy",
    CatchShouldBeReachable = "catchShouldBeReachable",

    // Testing
    ShouldHaveAssertInTest = "shouldHaveAssertInTest",
    ShouldHaveDifferentName = "shouldHaveDifferentName",
    ShouldHaveNonEmptyName = "shouldHaveNonEmptyName",
    ShouldNotDefineEmptyDescribe = "shouldNotDefineEmptyDescribe",
    ShouldNotMarkMoreThanOneOnlyTest = "shouldNotMarkMoreThanOneOnlyTest",
    ShouldNotBeEmpty = "shouldNotBeEmpty",
}
